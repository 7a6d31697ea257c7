AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Dealt and Quick Crapette. `dealt serve` runs this same template on a laptop.

Parameters:
  SenderAddress:
    Type: String
    Description: The address that mail comes from. It, or its domain, must be verified in SES.
    AllowedPattern: '[!-?A-~]+@[A-Za-z0-9.-]+'
  OperatorAddress:
    Type: String
    Default: ""
    AllowedPattern: '([!-?A-~]+@[A-Za-z0-9.-]+)?'
    Description: Who is told of alarms and players' reports. Empty means SenderAddress.
  Moderators:
    Type: String
    Default: ""
    MaxLength: 1000
    AllowedPattern: '([!-?A-~]+@[A-Za-z0-9.-]+(, ?[!-?A-~]+@[A-Za-z0-9.-]+)*)?'
    Description: Who else may sign in to the console at /operator, as addresses with commas.
  DailyCostAlarm:
    Type: Number
    Default: 5
    MinValue: 1
    Description: An alarm goes off when a day's traffic costs more than about this many dollars.
  WithDashboard:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether to make a CloudWatch dashboard, which costs $3 a month.
  Architecture:
    Type: String
    Default: arm64
    AllowedValues: [arm64, x86_64]
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 60, 90, 180, 365]
  ApnsApplicationArn:
    Type: String
    Default: ""
    Description: An SNS platform application for APNs. Empty means no pushes to iPhones.
  FcmApplicationArn:
    Type: String
    Default: ""
    Description: An SNS platform application for FCM v1. Empty means no pushes to Android.
  AllowedOrigins:
    Type: String
    Default: ""
    Description: Other sites whose pages may call the API, with commas and no spaces.
  DomainName:
    Type: String
    Default: ""
    Description: A domain of your own for the HTTP API and invite links. It needs CertificateArn.
  CertificateArn:
    Type: String
    Default: ""
    Description: An ACM certificate for DomainName, in the stack's Region.
  AppleAppIds:
    Type: String
    Default: ""
    Description: The iOS apps that open invite links, as TEAMID.bundle.id, with commas.
  AndroidPackage:
    Type: String
    Default: ""
    Description: The Android app that opens invite links.
  AndroidFingerprints:
    Type: String
    Default: ""
    Description: The SHA-256 fingerprints of its signing certificates, with commas.
  RequestsPerSecond:
    Type: Number
    Default: 100
    MinValue: 10
    Description: The throttle on each HTTP route, which bounds what a flood can cost.
  FramesPerSecond:
    Type: Number
    Default: 1000
    MinValue: 100
    Description: The throttle on each kind of frame, which all the matches in play share.
  OperatorName:
    Type: String
    Default: ""
    MaxLength: 100
    Description: Who runs this service, as /terms, /privacy and /support name them.
  SupportAddress:
    Type: String
    Default: ""
    AllowedPattern: '([!-?A-~]+@[A-Za-z0-9.-]+)?'
    Description: The public address that players write to. Empty means SenderAddress.
  TermsUrl:
    Type: String
    Default: ""
    AllowedPattern: '(https://[!-~]{1,200})?'
    Description: Your own terms, to which /terms then redirects.
  PrivacyUrl:
    Type: String
    Default: ""
    AllowedPattern: '(https://[!-~]{1,200})?'
    Description: Your own privacy policy, to which /privacy then redirects.
  SupportUrl:
    Type: String
    Default: ""
    AllowedPattern: '(https://[!-~]{1,200})?'
    Description: Your own support page, to which /support then redirects.
  TermsVersion:
    Type: String
    Default: "1"
    AllowedPattern: '[A-Za-z0-9._-]{1,32}'
    Description: The version of the terms that players accept. Change it when they change.
  MinimumAge:
    Type: Number
    Default: 14
    MinValue: 13
    Description: The youngest that a player may be, as the terms and the web client state it.
  OldestAppVersion:
    Type: String
    Default: ""
    AllowedPattern: '[A-Za-z0-9.+-]{0,32}'
    Description: The oldest version of your native app that you support, for GET /v1/config.
  FilterWords:
    Type: String
    Default: ""
    MaxLength: 1000  # all of a function's variables must fit in 4 KB
    Description: More words for the filter, with commas.
  WebPushHosts:
    Type: String
    Default: ""
    MaxLength: 300
    Description: Push services to allow besides the browsers' own, as host or host:port, with commas.

Rules:
  DomainNeedsCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn.

Conditions:
  HasOperator: !Not [!Equals [!Ref OperatorAddress, ""]]
  HasDashboard: !Equals [!Ref WithDashboard, "true"]
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasOrigins: !Not [!Equals [!Ref AllowedOrigins, ""]]
  PushOn: !Or
    - !Not [!Equals [!Ref ApnsApplicationArn, ""]]
    - !Not [!Equals [!Ref FcmApplicationArn, ""]]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [!Ref Architecture]
    Layers: [!Ref RulesLayer, !Ref CoreLayer]
    # CloudFormation changes a function's code and its layers in separate calls, so every trigger
    # invokes this alias, which moves to the new version only once that is whole.
    AutoPublishAlias: live
    AutoPublishAliasAllProperties: true
    VersionDeletionPolicy: Delete
    # One log group, so that one search follows a request from function to function.
    LoggingConfig: {LogGroup: !Ref Logs}
    Environment:
      # Nothing here may refer to HttpApi: it refers to these functions, which would make a cycle.
      Variables:
        STORE_NAME: !Ref Store
        SOCKET_ENDPOINT: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
        CUSTOM_URL: !If [HasDomain, !Sub "https://${DomainName}", ""]
        FILTER_WORDS: !Ref FilterWords
        POWERTOOLS_METRICS_NAMESPACE: !Sub Dealt/${AWS::StackName}
        # SAM publishes no version when only a parameter changes, so `make deploy` changes this.
        SETTINGS_DIGEST: none

Resources:
  # ---- The store ----

  Store:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  OutboxStream:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref OutboxFunction.Alias
      EventSourceArn: !GetAtt Store.StreamArn
      StartingPosition: TRIM_HORIZON
      BatchSize: 10
      # Lambda still keeps each item in order, which is all that an outbox job needs.
      ParallelizationFactor: 10
      FunctionResponseTypes: [ReportBatchItemFailures]
      MaximumRetryAttempts: 8
      BisectBatchOnFunctionError: true
      DestinationConfig:
        OnFailure: {Destination: !GetAtt Failures.Arn}
      FilterCriteria:
        Filters:
          # An outbox job to run now. Its stored kind is "errand".
          - Pattern: '{"eventName": ["INSERT", "MODIFY"], "dynamodb": {"NewImage": {"kind": {"S": ["errand"]}, "state": {"S": ["due"]}}}}'
          # An outbox job or a table that TTL has removed.
          - Pattern: '{"eventName": ["REMOVE"], "userIdentity": {"type": ["Service"], "principalId": ["dynamodb.amazonaws.com"]}, "dynamodb": {"OldImage": {"kind": {"S": ["errand", "table"]}}}}'

  # ---- The layers ----

  RulesLayer:
    Type: AWS::Serverless::LayerVersion
    Properties:
      Description: The rules of both games
      LayerName: !Sub ${AWS::StackName}-rules
      RetentionPolicy: Delete
      PublishLambdaVersion: true
      ContentUri: layers/rules
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [!Ref Architecture]
    Metadata:
      BuildMethod: python3.13
      BuildArchitecture: !Ref Architecture

  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Properties:
      Description: What the functions share, and their libraries
      LayerName: !Sub ${AWS::StackName}-core
      RetentionPolicy: Delete
      PublishLambdaVersion: true
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [!Ref Architecture]
    Metadata:
      BuildMethod: python3.13
      BuildArchitecture: !Ref Architecture

  # ---- The functions. Memory buys CPU, so those that players wait for get more. ----

  PlayersFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Accounts, devices, notices, blocks and unsubscribing
      CodeUri: functions/players
      Handler: dealt_players.handler.lambda_handler
      MemorySize: 1024
      Timeout: 25
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: players
          OPERATOR_NAME: !Ref OperatorName
          SUPPORT_ADDRESS: !Ref SupportAddress
          TERMS_URL: !Ref TermsUrl
          PRIVACY_URL: !Ref PrivacyUrl
          SUPPORT_URL: !Ref SupportUrl
          TERMS_VERSION: !Ref TermsVersion
          MINIMUM_AGE: !Ref MinimumAge
          OLDEST_APP_VERSION: !Ref OldestAppVersion
          ANDROID_FINGERPRINTS: !Ref AndroidFingerprints
          WEB_PUSH_HOSTS: !Ref WebPushHosts
          SENDER_ADDRESS: !Ref SenderAddress
          MAIL_SETTINGS: !Ref MailSettings
          APNS_APPLICATION_ARN: !Ref ApnsApplicationArn
          FCM_APPLICATION_ARN: !Ref FcmApplicationArn
          WEB_PUSH_TOPIC_ARN: !Ref WebPushTopic
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*
            # SES checks the sender's identity and, in the sandbox, the recipient's too.
            - Effect: Allow
              Action: ses:SendEmail
              Resource:
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailSettings}
              Condition:
                StringEquals:
                  # Reports differ on whether SES puts the sender's name in this key.
                  ses:FromAddress: [!Ref SenderAddress, !Sub "Dealt <${SenderAddress}>"]
            # IAM cannot narrow SNS's mobile push calls to one application or its endpoints.
            - !If
              - PushOn
              - Effect: Allow
                Action:
                  - sns:CreatePlatformEndpoint
                  - sns:DeleteEndpoint
                  - sns:SetEndpointAttributes
                Resource: "*"
              - !Ref AWS::NoValue
      Events:  # written by `make contract`
        GetConfig: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/config"}}
        DeleteMe: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me"}}
        GetMe: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me"}}
        ChangeMe: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PATCH, Path: "/v1/me"}}
        ListBlocks: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/blocks"}}
        Unblock: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/blocks/{player}"}}
        Block: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PUT, Path: "/v1/me/blocks/{player}"}}
        KeepInCookie: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PUT, Path: "/v1/me/cookie"}}
        AddDevice: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/devices"}}
        RemoveDevice: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/devices/{device}"}}
        RemoveEmail: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/email"}}
        AddEmail: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/email"}}
        ConfirmEmail: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/email/confirm"}}
        Export: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/export"}}
        EndLinks: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/link"}}
        CreateLink: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/link"}}
        UnmuteTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/mutes/{table}"}}
        MuteTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PUT, Path: "/v1/me/mutes/{table}"}}
        ListNotices: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/notices"}}
        ReadNotices: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/notices/read"}}
        ListPasskeys: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/passkeys"}}
        AddPasskey: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/passkeys"}}
        GetPasskeyCreationOptions: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/me/passkeys/options"}}
        RemovePasskey: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/passkeys/{passkey}"}}
        GetReach: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/reach"}}
        ListSessions: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/sessions"}}
        EndSession: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/sessions/{session}"}}
        DismissWarning: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/me/warnings/{warning}"}}
        SignUp: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/players"}}
        ReportPlayer: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/players/{player}/report"}}
        SignIn: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in"}}
        ConfirmSignIn: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in/confirm"}}
        SignInByCookie: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in/cookie"}}
        SignInByLink: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in/link"}}
        PreviewLink: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in/link/preview"}}
        SignInByPasskey: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in/passkey"}}
        GetPasskeyRequestOptions: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-in/passkey/options"}}
        SignOut: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/sign-out"}}
        UnsubscribePage: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/unsubscribe/{token}"}}
        Unsubscribe: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/unsubscribe/{token}"}}

  DecksFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: The built-in decks and players' own
      CodeUri: functions/decks
      Handler: dealt_decks.handler.lambda_handler
      MemorySize: 1024
      Timeout: 25
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: decks
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
      Events:  # written by `make contract`
        ListDecks: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/decks"}}
        CreateDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/decks"}}
        AcceptGift: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/decks/gifts/accept"}}
        PreviewGift: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/decks/gifts/preview"}}
        ImportDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/decks/import"}}
        DeleteDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/decks/{deck}"}}
        GetDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/decks/{deck}"}}
        ChangeDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PATCH, Path: "/v1/decks/{deck}"}}
        ReplaceDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PUT, Path: "/v1/decks/{deck}"}}
        TakeBackGift: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/decks/{deck}/gift"}}
        GiveDeck: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/decks/{deck}/gift"}}

  TablesFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Dealt's tables, from the lobby to the rematch
      CodeUri: functions/tables
      Handler: dealt_tables.handler.lambda_handler
      MemorySize: 1024
      Timeout: 20
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: tables
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
      Events:  # written by `make contract`
        PreviewInvite: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/invites/preview"}}
        GetRecord: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/record"}}
        ListTables: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/tables"}}
        CreateTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables"}}
        JoinTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/join"}}
        CreatePractice: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/practice"}}
        GetTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/tables/{table}"}}
        ChangeTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PATCH, Path: "/v1/tables/{table}"}}
        OpenSequel: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/again"}}
        ListNotes: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/tables/{table}/cards/{card}/notes"}}
        AddNote: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/notes"}}
        WriteDare: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/dares"}}
        TakeBackDare: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/tables/{table}/dares/{dare}"}}
        EndPractice: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/end"}}
        Extend: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/extend"}}
        DeclineInvitation: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/tables/{table}/invitation"}}
        NewInvite: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/invite"}}
        TakeSeat: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/join"}}
        WithdrawKnock: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/tables/{table}/knock"}}
        Leave: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/leave"}}
        SetLimit: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PUT, Path: "/v1/tables/{table}/limit"}}
        DeleteNote: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/tables/{table}/notes/{note}"}}
        ReportNote: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/notes/{note}/report"}}
        Admit: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/players/{player}/admit"}}
        Decline: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/players/{player}/decline"}}
        HandOverTable: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/players/{player}/host"}}
        Remove: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/players/{player}/remove"}}
        Rematch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/rematch"}}
        Start: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/start"}}
        GetTimeline: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/tables/{table}/timeline"}}

  CardsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Serving and answering Dealt's cards
      CodeUri: functions/cards
      Handler: dealt_cards.handler.lambda_handler
      MemorySize: 1024
      Timeout: 20
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: cards
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
      Events:  # written by `make contract`
        GetCard: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/tables/{table}/cards/{card}"}}
        Accept: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/accept"}}
        Counter: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/counter"}}
        Fulfil: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/fulfil"}}
        NudgeCard: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/nudge"}}
        Refuse: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/refuse"}}
        Report: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/report"}}
        Serve: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/serve"}}
        Shield: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/shield"}}
        UnfulfilCard: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/unfulfil"}}
        Veto: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tables/{table}/cards/{card}/veto"}}

  MatchesFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Making and joining matches of Quick Crapette, and tickets for the socket
      CodeUri: functions/matches
      Handler: dealt_matches.handler.lambda_handler
      MemorySize: 1024
      Timeout: 20
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: matches
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:  # written by `make contract`
        ListMatches: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/matches"}}
        CreateMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches"}}
        DeclineInvite: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/decline"}}
        JoinMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/join"}}
        WatchMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/watch"}}
        GetMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/matches/{match}"}}
        AcceptMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/{match}/accept"}}
        DeclineMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/{match}/decline"}}
        GetMatchInvite: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/matches/{match}/invite"}}
        LeaveLine: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/matches/{match}/line"}}
        JoinLine: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: PUT, Path: "/v1/matches/{match}/line"}}
        Rematch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/{match}/rematch"}}
        ResignMatch: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/matches/{match}/resign"}}
        RemoveWatcher: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: DELETE, Path: "/v1/matches/{match}/watchers/{player}"}}
        GetRaces: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/races"}}
        GetScore: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/v1/me/races/{player}"}}
        Ticket: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/v1/tickets"}}

  CrapetteFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Every frame of the socket
      CodeUri: functions/crapette
      Handler: dealt_crapette.handler.lambda_handler
      MemorySize: 1024
      Timeout: 15
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: crapette
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*

  DeadlinesFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Looks at a table, or an outbox job, when its schedule fires
      CodeUri: functions/deadlines
      Handler: dealt_deadlines.handler.lambda_handler
      MemorySize: 512
      Timeout: 30
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: deadlines
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt Failures.Arn

  OutboxFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Runs the outbox jobs that follow each commit
      CodeUri: functions/outbox
      Handler: dealt_outbox.handler.lambda_handler
      MemorySize: 512
      Timeout: 120
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: outbox
          SENDER_ADDRESS: !Ref SenderAddress
          MAIL_SETTINGS: !Ref MailSettings
          PUBLIC_URL: !If
            - HasDomain
            - !Sub https://${DomainName}
            - !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
          APNS_APPLICATION_ARN: !Ref ApnsApplicationArn
          FCM_APPLICATION_ARN: !Ref FcmApplicationArn
          SCHEDULE_GROUP: !Ref Schedules
          SCHEDULER_ROLE_ARN: !GetAtt SchedulerRole.Arn
          DEADLINES_ARN: !Ref DeadlinesFunction.Alias
          ALERTS_TOPIC_ARN: !Ref Alerts
          WEB_PUSH_TOPIC_ARN: !Ref WebPushTopic
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*
            # SES checks the sender's identity and, in the sandbox, the recipient's too.
            - Effect: Allow
              Action: ses:SendEmail
              Resource:
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailSettings}
              Condition:
                StringEquals:
                  # Reports differ on whether SES puts the sender's name in this key.
                  ses:FromAddress: [!Ref SenderAddress, !Sub "Dealt <${SenderAddress}>"]
            # IAM cannot narrow SNS's mobile push calls to one application or its endpoints.
            - !If
              - PushOn
              - Effect: Allow
                Action:
                  - sns:CreatePlatformEndpoint
                  - sns:DeleteEndpoint
                  - sns:Publish
                Resource: "*"
              - !Ref AWS::NoValue
            - Effect: Allow
              Action: scheduler:CreateSchedule
              Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${Schedules}/*
            - Effect: Allow
              Action: iam:PassRole
              Resource: !GetAtt SchedulerRole.Arn
            - Effect: Allow
              Action: sns:Publish
              Resource: [!Ref Alerts, !Ref WebPushTopic]
            - Effect: Allow
              Action:
                - dynamodb:DescribeStream
                - dynamodb:GetRecords
                - dynamodb:GetShardIterator
              Resource: !Sub ${Store.Arn}/stream/*
            - Effect: Allow
              Action: dynamodb:ListStreams
              Resource: "*"
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt Failures.Arn

  WebPushFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Sends one web push, so that a slow push service delays no other
      CodeUri: functions/web_push
      Handler: dealt_web_push.handler.lambda_handler
      MemorySize: 512
      Timeout: 30
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: web_push
          SENDER_ADDRESS: !Ref SenderAddress
          WEB_PUSH_HOSTS: !Ref WebPushHosts
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt Failures.Arn}
      Events:
        Push:
          Type: SNS
          Properties: {Topic: !Ref WebPushTopic}

  WebPushTopic:
    Type: AWS::SNS::Topic

  BouncesFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: Stops mail to addresses that bounce or complain
      CodeUri: functions/bounces
      Handler: dealt_bounces.handler.lambda_handler
      MemorySize: 256
      Timeout: 30
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: bounces
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:PutItem
              Resource: !GetAtt Store.Arn
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt Failures.Arn}
      Events:
        Feedback:
          Type: SNS
          Properties: {Topic: !Ref MailFeedback}

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: clients}
    Properties:
      Description: The web client, invite pages and app links
      CodeUri: functions/web
      Handler: dealt_web.handler.lambda_handler
      MemorySize: 1024
      Timeout: 10
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: web
          OPERATOR_NAME: !Ref OperatorName
          SUPPORT_ADDRESS: !Ref SupportAddress
          TERMS_URL: !Ref TermsUrl
          PRIVACY_URL: !Ref PrivacyUrl
          SUPPORT_URL: !Ref SupportUrl
          TERMS_VERSION: !Ref TermsVersion
          MINIMUM_AGE: !Ref MinimumAge
          SENDER_ADDRESS: !Ref SenderAddress
          HOSTING_PROVIDER: Amazon Web Services
          MAIL_PROVIDER: Amazon Web Services
          LOG_RETENTION_DAYS: !Ref LogRetentionDays
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          APPLE_APP_IDS: !Ref AppleAppIds
          ANDROID_PACKAGE: !Ref AndroidPackage
          ANDROID_FINGERPRINTS: !Ref AndroidFingerprints
      Policies:
        - Version: "2012-10-17"
          Statement:
            # A chat's preview of an invite names the host and the game.
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt Store.Arn
      Events:  # written by `make contract`
        Home: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/"}}
        AppleLinks: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/.well-known/apple-app-site-association"}}
        AndroidLinks: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/.well-known/assetlinks.json"}}
        Account: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/account"}}
        Assets: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/app/{proxy+}"}}
        Favicon: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/favicon.ico"}}
        GetJProxy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/j/{proxy+}"}}
        GetMProxy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/m/{proxy+}"}}
        GetManifestWebmanifest: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/manifest.webmanifest"}}
        GetPrivacy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/privacy"}}
        GetSupport: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/support"}}
        GetSwJs: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/sw.js"}}
        GetTableProxy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/table/{proxy+}"}}
        GetTerms: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/terms"}}
        GetProxy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/{proxy+}"}}

  DocsFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: The API's own documents
      CodeUri: functions/docs
      Handler: dealt_docs.handler.lambda_handler
      MemorySize: 256
      Timeout: 10
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: docs
      Events:  # written by `make contract`
        AsyncApi: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/asyncapi.json"}}
        Page: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/docs"}}
        OpenApi: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/openapi.json"}}

  ConsoleFunction:
    Type: AWS::Serverless::Function
    Properties:
      Description: The operator's console
      CodeUri: functions/console
      Handler: dealt_console.handler.lambda_handler
      MemorySize: 1024
      Timeout: 25
      Environment:
        Variables:
          POWERTOOLS_SERVICE_NAME: console
          OPERATOR_ADDRESS: !If [HasOperator, !Ref OperatorAddress, !Ref SenderAddress]
          MODERATORS: !Ref Moderators
          SENDER_ADDRESS: !Ref SenderAddress
          MAIL_SETTINGS: !Ref MailSettings
          FAILURES_URL: !Ref Failures
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:PutItem
                - dynamodb:Query
                - dynamodb:UpdateItem
              Resource: !GetAtt Store.Arn
            # A ban ends a match, and closes its player's sockets.
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*
            - Effect: Allow
              Action: ses:SendEmail
              Resource:
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailSettings}
              Condition:
                StringEquals:
                  ses:FromAddress: [!Ref SenderAddress, !Sub "Dealt <${SenderAddress}>"]
            # It lists the failures, and can delete none.
            - Effect: Allow
              Action:
                - sqs:ChangeMessageVisibility
                - sqs:ReceiveMessage
              Resource: !GetAtt Failures.Arn
      Events:  # written by `make contract`
        GetOperator: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/operator"}}
        GetOperatorProxy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: GET, Path: "/operator/{proxy+}"}}
        PostOperatorProxy: {Type: HttpApi, Properties: {ApiId: !Ref HttpApi, Method: POST, Path: "/operator/{proxy+}"}}

  # ---- The HTTP API ----

  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      # Otherwise the gateway leaves out a route that it cannot make, and the deployment succeeds.
      FailOnWarnings: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: 1000
      # The If goes around the whole: given one inside, SAM drops the other settings.
      CorsConfiguration: !If
        - HasOrigins
        - AllowOrigins: !Split [",", !Ref AllowedOrigins]
          AllowMethods: [GET, POST, PUT, PATCH, DELETE]
          AllowHeaders: [authorization, content-type, accept-language, idempotency-key]
          ExposeHeaders: [retry-after, x-request-id]
          MaxAge: 7200
        - !Ref AWS::NoValue

  Domain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Properties:
      DomainName: !Ref DomainName
      DomainNameConfigurations:
        - {CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}

  DomainMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties:
      ApiId: !Ref HttpApi
      DomainName: !Ref Domain
      Stage: !Ref HttpApi.Stage

  # ---- The WebSocket API ----

  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub ${AWS::StackName}-socket
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.action

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    DependsOn: SocketPermission
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${CrapetteFunction.Alias}/invocations

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref CrapetteFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*

  # The routes are written by `make contract`.
  SocketConnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: $connect, Target: !Sub "integrations/${SocketIntegration}"}
  SocketDisconnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: $disconnect, Target: !Sub "integrations/${SocketIntegration}"}
  SocketDefaultRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: $default, Target: !Sub "integrations/${SocketIntegration}"}
  SocketSyncRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: sync, Target: !Sub "integrations/${SocketIntegration}"}
  SocketReadyRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: ready, Target: !Sub "integrations/${SocketIntegration}"}
  SocketPlayRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: play, Target: !Sub "integrations/${SocketIntegration}"}
  SocketClaimRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: claim, Target: !Sub "integrations/${SocketIntegration}"}
  SocketTakeRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: take, Target: !Sub "integrations/${SocketIntegration}"}
  SocketResignRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: resign, Target: !Sub "integrations/${SocketIntegration}"}
  SocketPingRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: ping, Target: !Sub "integrations/${SocketIntegration}"}
  SocketBeatRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: beat, Target: !Sub "integrations/${SocketIntegration}"}
  SocketEchoRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: echo, Target: !Sub "integrations/${SocketIntegration}"}
  SocketAwayRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: away, Target: !Sub "integrations/${SocketIntegration}"}
  SocketDeclineRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref SocketApi, RouteKey: decline, Target: !Sub "integrations/${SocketIntegration}"}

  # It logs nothing: the gateway's logs need a role for the whole account, and would hold tickets.
  SocketStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn:  # written by `make contract`
      - SocketConnectRoute
      - SocketDisconnectRoute
      - SocketDefaultRoute
      - SocketSyncRoute
      - SocketReadyRoute
      - SocketPlayRoute
      - SocketClaimRoute
      - SocketTakeRoute
      - SocketResignRoute
      - SocketPingRoute
      - SocketBeatRoute
      - SocketEchoRoute
      - SocketAwayRoute
      - SocketDeclineRoute
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref FramesPerSecond
        ThrottlingBurstLimit: 1000

  # ---- Deadlines ----

  Schedules:
    Type: AWS::Scheduler::ScheduleGroup

  DeadlinesAliasEventInvokeConfig:
    Type: AWS::Lambda::EventInvokeConfig
    DependsOn: DeadlinesFunctionAliaslive
    Properties:
      FunctionName: !Ref DeadlinesFunction
      Qualifier: live
      MaximumRetryAttempts: 2
      DestinationConfig:
        OnFailure: {Destination: !GetAtt Failures.Arn}

  # The schedules that release 1.0 made name the function itself. The role allows those too.
  DeadlinesFunctionEventInvokeConfig:
    Type: AWS::Lambda::EventInvokeConfig
    Properties:
      FunctionName: !Ref DeadlinesFunction
      Qualifier: $LATEST
      MaximumRetryAttempts: 2
      DestinationConfig:
        OnFailure: {Destination: !GetAtt Failures.Arn}

  SchedulerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: scheduler.amazonaws.com}
            Action: sts:AssumeRole
            Condition:
              StringEquals: {"aws:SourceAccount": !Ref AWS::AccountId}
      Policies:
        - PolicyName: WakeDeadlines
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource: [!Ref DeadlinesFunction.Alias, !GetAtt DeadlinesFunction.Arn]

  # ---- Mail ----

  MailSettings:
    Type: AWS::SES::ConfigurationSet
    Properties:
      SuppressionOptions: {SuppressedReasons: [BOUNCE, COMPLAINT]}

  MailFeedback:
    Type: AWS::SNS::Topic

  MailFeedbackPolicy:
    Type: AWS::SNS::TopicPolicy
    Properties:
      Topics: [!Ref MailFeedback]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: ses.amazonaws.com}
            Action: sns:Publish
            Resource: !Ref MailFeedback
            Condition:
              StringEquals: {"aws:SourceAccount": !Ref AWS::AccountId}

  MailFeedbackDestination:
    Type: AWS::SES::ConfigurationSetEventDestination
    DependsOn: MailFeedbackPolicy
    Properties:
      ConfigurationSetName: !Ref MailSettings
      EventDestination:
        Enabled: true
        MatchingEventTypes: [bounce, complaint]
        SnsDestination: {TopicARN: !Ref MailFeedback}

  # ---- Operating it ----

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  Failures:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  Alerts:
    Type: AWS::SNS::Topic

  AlertsSubscription:
    Type: AWS::SNS::Subscription
    Properties:
      TopicArn: !Ref Alerts
      Protocol: email
      Endpoint: !If [HasOperator, !Ref OperatorAddress, !Ref SenderAddress]

  # The HTTP functions answer 500 rather than raise, so Lambda's own Errors metric would miss them.
  LoggedErrors:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '?ERROR ?"Task timed out" ?"Status: timeout" ?"Status: error"'
      MetricTransformations:
        - {MetricNamespace: !Sub "Dealt/${AWS::StackName}", MetricName: Errors, MetricValue: "1"}

  ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function logged an error, timed out or crashed. Search the log group.
      Namespace: !Sub Dealt/${AWS::StackName}
      MetricName: Errors
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  HttpAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The HTTP API answered with a 5xx.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref HttpApi}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  ThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda is throttling in this account and Region. Raise its concurrency quota.
      Namespace: AWS/Lambda
      MetricName: Throttles
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  ReadThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DynamoDB is throttling reads.
      Namespace: AWS/DynamoDB
      MetricName: ReadThrottleEvents
      Dimensions: [{Name: TableName, Value: !Ref Store}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  WriteThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: DynamoDB is throttling writes.
      Namespace: AWS/DynamoDB
      MetricName: WriteThrottleEvents
      Dimensions: [{Name: TableName, Value: !Ref Store}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  StreamAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Notices and mail are over five minutes behind.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref OutboxFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  FailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Work failed every retry. Mend the cause, then run `dealt admin replay`.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt Failures.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  # Lambda logs this for each invocation. By `make bench`, one costs about this much, with the
  # request, frames and writes that go with it.
  InvocationsCost:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '"REPORT RequestId"'
      MetricTransformations:
        - {MetricNamespace: !Sub "Dealt/${AWS::StackName}", MetricName: Dollars, MetricValue: "0.000005"}

  MailCost:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '"mail sent"'
      MetricTransformations:
        - {MetricNamespace: !Sub "Dealt/${AWS::StackName}", MetricName: Dollars, MetricValue: "0.00016"}

  CostAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: >-
        The last day's traffic is far above what you expect. The datapoint in this mail is roughly
        what it cost, in dollars. If these are real players, raise DailyCostAlarm. If it is a flood,
        lower RequestsPerSecond and FramesPerSecond in CloudFormation's console.
      Namespace: !Sub Dealt/${AWS::StackName}
      MetricName: Dollars
      Statistic: Sum
      Period: 86400
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref DailyCostAlarm
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Condition: HasDashboard
    Properties:
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"start": "-P7D", "periodOverride": "inherit", "widgets": [
          {"type": "metric", "width": 24, "height": 6, "properties": {"title": "Each day (UTC)", "region": "${AWS::Region}", "stat": "Sum", "period": 86400, "metrics": [
            ["Dealt/${AWS::StackName}", "Players", "service", "outbox"],
            ["Dealt/${AWS::StackName}", "NewPlayers", "service", "outbox"],
            ["Dealt/${AWS::StackName}", "Tables", "service", "outbox"],
            ["Dealt/${AWS::StackName}", "Rematches", "service", "outbox"],
            ["Dealt/${AWS::StackName}", "Matches", "service", "outbox"]]}},
          {"type": "log", "width": 8, "height": 6, "properties": {"title": "Dares most refused", "region": "${AWS::Region}", "view": "table",
            "query": "SOURCE '${Logs}' | filter message = 'dare marked' and mark = 'refused' | stats sum(`count`) as times by dare | sort times desc | limit 20"}},
          {"type": "log", "width": 8, "height": 6, "properties": {"title": "Dares most vetoed", "region": "${AWS::Region}", "view": "table",
            "query": "SOURCE '${Logs}' | filter message = 'dare marked' and mark = 'vetoed' | stats sum(`count`) as times by dare | sort times desc | limit 20"}},
          {"type": "log", "width": 8, "height": 6, "properties": {"title": "Dares most reported", "region": "${AWS::Region}", "view": "table",
            "query": "SOURCE '${Logs}' | filter message = 'dare marked' and mark = 'reported' | stats sum(`count`) as times by dare | sort times desc | limit 20"}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "HTTP requests", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/ApiGateway", "Count", "ApiId", "${HttpApi}"],
            ["AWS/ApiGateway", "4xx", "ApiId", "${HttpApi}"],
            ["AWS/ApiGateway", "5xx", "ApiId", "${HttpApi}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Sockets", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/ApiGateway", "ConnectCount", "ApiId", "${SocketApi}"],
            ["AWS/ApiGateway", "MessageCount", "ApiId", "${SocketApi}"],
            ["AWS/ApiGateway", "ExecutionError", "ApiId", "${SocketApi}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Duration, p99", "region": "${AWS::Region}", "stat": "p99", "metrics": [
            ["AWS/Lambda", "Duration", "FunctionName", "${CrapetteFunction}"],
            ["AWS/Lambda", "Duration", "FunctionName", "${CardsFunction}"],
            ["AWS/Lambda", "Duration", "FunctionName", "${TablesFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Store", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["AWS/DynamoDB", "ConsumedReadCapacityUnits", "TableName", "${Store}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${Store}"],
            ["AWS/DynamoDB", "TransactionConflict", "TableName", "${Store}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Stream age", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${OutboxFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Trouble", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Dealt/${AWS::StackName}", "Errors"],
            ["AWS/Lambda", "Throttles"],
            ["AWS/SQS", "NumberOfMessagesSent", "QueueName", "${Failures.QueueName}"],
            ["Dealt/${AWS::StackName}", "JobsPostponed", "service", "outbox"]]}}
        ]}

Outputs:
  Url:
    Description: The API and the web client. Try it with `dealt demo --url`.
    Value: !If
      - HasDomain
      - !Sub https://${DomainName}
      - !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  DomainTarget:
    Condition: HasDomain
    Description: Point DomainName here with a CNAME or an alias record.
    Value: !GetAtt Domain.RegionalDomainName
  StoreName:
    Value: !Ref Store
  StreamArn:
    Value: !GetAtt Store.StreamArn
  SocketEndpoint:
    Value: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
  FailuresUrl:
    Value: !Ref Failures
  AlertsTopic:
    Value: !Ref Alerts
  MailSettings:
    Value: !Ref MailSettings
  LogGroup:
    Value: !Ref Logs
